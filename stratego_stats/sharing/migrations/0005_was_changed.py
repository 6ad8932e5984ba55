from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("sharing", "0004_frozen_summary")]

    operations = [
        # Of a link that exists it is not known, so it is taken to have been changed.
        migrations.AddField(
            model_name="share",
            name="was_changed",
            field=models.BooleanField(default=True, editable=False),
        ),
        migrations.AlterField(
            model_name="share",
            name="was_changed",
            field=models.BooleanField(default=False, editable=False),
        ),
    ]
