import functools
import re

from django.conf import settings


@functools.cache
def palette() -> dict[str, str]:
    """The light theme's colours, read from the style sheet so that they cannot drift."""
    css = (settings.STATICFILES_DIRS[0] / "site/theme.css").read_text("utf-8")
    return dict(reversed(re.findall(r"--([\w-]+): (#\w+);", css)))
