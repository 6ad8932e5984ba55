import os
from importlib import import_module

import django
from django.conf import settings

from games.gc_tuning import collect_less_often
from stratego_stats.operating.handler import PooledHandler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "stratego_stats.settings")

django.setup(set_prefix=False)
application = PooledHandler()

import_module(settings.ROOT_URLCONF)
# Every request leaves some cycles that only a full collection frees.
collect_less_often(rounds_a_full_collection=3)
