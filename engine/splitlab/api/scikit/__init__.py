"""`splitlab.from_sklearn`: a model that scikit-learn has fitted, as Splitlab's."""
