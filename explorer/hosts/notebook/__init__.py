"""A notebook widget: the engine runs in the kernel, on the user's own arrays and estimators."""
