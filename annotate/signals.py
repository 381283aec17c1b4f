from django.dispatch import Signal

approved = Signal()
"""Sent with `project` once a reviewer's approvals are committed."""
