from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0009_player_notes"),
    ]

    operations = [
        migrations.AddField(
            model_name="savedsetup",
            name="deleted_at",
            field=models.DateTimeField(null=True),
        ),
    ]
