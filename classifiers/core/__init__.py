"""What every estimator shares: parameters, checks on input, and prediction from scores."""
