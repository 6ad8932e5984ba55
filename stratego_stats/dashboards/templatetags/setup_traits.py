from django import template

from stratego_stats.dashboards.panels.setup_traits import portrait

register = template.Library()
register.simple_tag(portrait, name="setup_portrait")
