"""Boosting as XGBoost's exact method does it. Start with `objective`."""
