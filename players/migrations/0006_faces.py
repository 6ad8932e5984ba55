import django.db.models.deletion
from django.db import migrations, models
from django.db.models.functions import RowNumber

COLOURS = "gold mint lilac orange pink lime sand turquoise silver green".split()  # noqa: SIM905


def hand_out_colours(apps, schema_editor):
    """Within each log the players take turns, so that a family's faces all differ."""
    players = apps.get_model("players", "Player").objects.using(schema_editor.connection.alias)
    turn = models.Window(RowNumber(), partition_by="log", order_by="pk")
    keys = {colour: [] for colour in COLOURS}
    for key, number in players.annotate(number=turn).values_list("pk", "number"):
        keys[COLOURS[(number - 1) % len(COLOURS)]].append(key)
    for colour, of_colour in keys.items():
        for start in range(0, len(of_colour), 900):
            players.filter(pk__in=of_colour[start : start + 900]).update(face_colour=colour)


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0005_children_and_families"),
    ]

    operations = [
        migrations.CreateModel(
            name="Portrait",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="portrait",
                        serialize=False,
                        to="players.player",
                    ),
                ),
                ("jpeg", models.BinaryField()),
            ],
        ),
        migrations.AddField(
            model_name="player",
            name="face_colour",
            field=models.CharField(blank=True, db_default="", max_length=16),
        ),
        migrations.AddField(
            model_name="player",
            name="face_emblem",
            field=models.CharField(blank=True, db_default="", max_length=16),
        ),
        migrations.AddField(
            model_name="player",
            name="face_photo",
            field=models.UUIDField(editable=False, null=True),
        ),
        migrations.RunPython(hand_out_colours, migrations.RunPython.noop),
    ]
