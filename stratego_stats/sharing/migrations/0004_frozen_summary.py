from typing import Any

from django.db import migrations, models


def summarise_frozen_links(apps: Any, schema_editor: Any) -> None:
    shares = apps.get_model("sharing", "Share").objects.using(schema_editor.connection.alias)
    for pk in list(shares.exclude(frozen_on=None).values_list("pk", flat=True)):
        snapshot = shares.get(pk=pk).snapshot
        names = dict(snapshot["names"])
        results = snapshot["plays"]["result"]
        summary = {
            "player": snapshot["player"],
            "player_name": names[snapshot["player"]],
            "opponent": snapshot["opponent"],
            "opponent_name": names.get(snapshot["opponent"]),
            "wins": results.count("win"),
            "losses": results.count("loss"),
        }
        shares.filter(pk=pk).update(frozen_summary=summary)


class Migration(migrations.Migration):
    dependencies = [("sharing", "0003_mail_moves_to_common")]

    operations = [
        migrations.AddField(
            model_name="share", name="frozen_summary", field=models.JSONField(null=True)
        ),
        migrations.RunPython(summarise_frozen_links, migrations.RunPython.noop),
    ]
