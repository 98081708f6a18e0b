"""The rules, as a machine that runs to the next decision and stops. They never call a policy.

Where no source settles a rule, `docs/giants.md` gives the reading and its switch.
"""
