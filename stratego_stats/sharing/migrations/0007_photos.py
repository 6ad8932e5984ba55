from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sharing", "0006_show_score"),
    ]

    operations = [
        migrations.AddField(
            model_name="share",
            name="chosen_photos",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="share",
            name="show_photos",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
