import os
from importlib import import_module

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from games.gc_tuning import collect_less_often

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "stratego_stats.settings")

application = get_wsgi_application()

import_module(settings.ROOT_URLCONF)
# Every request leaves some cycles that only a full collection frees.
collect_less_often(rounds_a_full_collection=3)
