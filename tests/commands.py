import io

from django.core.management import call_command
from django.test import override_settings


def run(*args):
    """A command's exit status and what it printed."""
    output = io.StringIO()
    try:
        with override_settings(HAS_JOB_RUNNER=False):
            call_command(*map(str, args), stdout=output)
    except SystemExit as stop:
        return stop.code, output.getvalue()
    return 0, output.getvalue()
