#!/usr/bin/env python
"""Django's commands; the same as `saywhy manage`."""

import sys

from saywhy.cli.manage import run_django_command

if __name__ == "__main__":
    run_django_command(sys.argv[1:])
