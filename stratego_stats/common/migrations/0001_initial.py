import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    """Takes over two tables that the app `sharing` made."""

    dependencies = [
        ("sharing", "0003_mail_moves_to_common"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Unsubscribed",
                    fields=[
                        (
                            "mailbox",
                            models.CharField(max_length=64, primary_key=True, serialize=False),
                        ),
                    ],
                    options={"db_table": "sharing_unsubscribed"},
                ),
                migrations.CreateModel(
                    name="SentMail",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True,
                                primary_key=True,
                                serialize=False,
                                verbose_name="ID",
                            ),
                        ),
                        ("mailbox", models.CharField(db_index=True, max_length=64)),
                        (
                            "sent_at",
                            models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                        ),
                        (
                            "sender",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.SET_NULL,
                                related_name="+",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                    ],
                    options={"db_table": "sharing_sentmail"},
                ),
            ]
        )
    ]
