from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sharing", "0005_was_changed"),
    ]

    operations = [
        migrations.AddField(
            model_name="share",
            name="show_score",
            field=models.BooleanField(default=False),
        ),
    ]
