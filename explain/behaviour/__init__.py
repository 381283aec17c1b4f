"""How a classifier behaves over all its inputs: the numbers behind a report.

`request.read_request` checks what the user asks for, and `analysis.analyse` answers with a `result.Behaviour`:

    axes ─▶ probe ─▶ dependence ─▶ effects, combinations ─▶ bands, sectors ─▶ curves
"""
