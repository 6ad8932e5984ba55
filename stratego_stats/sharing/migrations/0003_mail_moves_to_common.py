from django.db import migrations


class Migration(migrations.Migration):
    """The tables stay as they are. The app `common` takes them over."""

    dependencies = [("sharing", "0002_names_in_the_admin")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.DeleteModel("SentMail"),
                migrations.DeleteModel("Unsubscribed"),
            ]
        )
    ]
