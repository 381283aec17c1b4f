"""How much each column moved a model toward the class that it predicts: SHAP, LIME, integrated gradients and LRP."""

from explain.attributions.rows import explain_rows

__all__ = ["explain_rows"]
