"""Keeps generated requests from waiting 25 seconds for a version that never comes."""

import schemathesis


@schemathesis.hook
def before_call(context, case, kwargs):
    if case.query and str(case.query.get("after")).strip("[]'+").isdigit():
        del case.query["after"]
