"""The rules, as a machine that runs to the next decision and stops. They never call a policy."""
