import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import annotate.models.cases
import annotate.models.fields
import annotate.models.projects
import annotate.models.uploads


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Case",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[("metrics", "Metric table"), ("attribution", "Prediction")], max_length=12
                    ),
                ),
                ("title", models.CharField(blank=True, max_length=200)),
                ("data", annotate.models.fields.VerbatimJSONField()),
                (
                    "extras",
                    annotate.models.fields.VerbatimJSONField(
                        default=dict, help_text="The other keys of the record that it came in."
                    ),
                ),
                ("digest", models.CharField(max_length=32)),
                ("split", models.CharField(max_length=10)),
                (
                    "taken",
                    models.PositiveIntegerField(
                        default=0, help_text="Its leases, and its narrations that still stand."
                    ),
                ),
                (
                    "lot",
                    models.IntegerField(
                        default=annotate.models.cases.draw_lot, help_text="Its place in the random order of assignment."
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Dataset",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField(verbose_name="version")),
                ("archive", models.FileField(upload_to=annotate.models.uploads.stored_name)),
                (
                    "files",
                    annotate.models.fields.VerbatimJSONField(
                        help_text="The size of each file in the archive, by name."
                    ),
                ),
                ("card", annotate.models.fields.VerbatimJSONField()),
                ("changes", models.JSONField(default=list, help_text="Since the version before, in words.")),
                ("approved", models.PositiveIntegerField(help_text="How many approved narrations the project had.")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="frozen")),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="SignInAttempt",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("username", models.CharField(max_length=150)),
                ("address", models.CharField(max_length=64)),
                ("created_at", models.DateTimeField(auto_now_add=True, db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Assignment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("practice", models.BooleanField(default=False)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("leased", "Leased"),
                            ("expired", "Expired"),
                            ("skipped", "Skipped"),
                            ("submitted", "Submitted"),
                        ],
                        default="leased",
                        max_length=10,
                    ),
                ),
                (
                    "shown",
                    annotate.models.fields.VerbatimJSONField(
                        default=dict, help_text="The questions asked, and the case if shown under other names."
                    ),
                ),
                ("text", models.TextField(blank=True)),
                ("ratings", annotate.models.fields.VerbatimJSONField(default=dict)),
                ("disputes", annotate.models.fields.VerbatimJSONField(default=list)),
                (
                    "pasted",
                    models.PositiveIntegerField(default=0, help_text="Characters pasted from outside the page."),
                ),
                ("seconds", models.PositiveIntegerField(default=0, help_text="Time at work, as the page counted it.")),
                (
                    "version",
                    models.PositiveIntegerField(default=0, help_text="Counts the saves, to notice a stale tab."),
                ),
                ("typed_at", models.DateTimeField(null=True)),
                ("skip_reason", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("expires_at", models.DateTimeField()),
                (
                    "case",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="assignments",
                        to="annotate.case",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="KeptText",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.TextField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "assignment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="kept_texts", to="annotate.assignment"
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "role",
                    models.CharField(
                        choices=[("annotator", "Annotator"), ("reviewer", "Reviewer"), ("manager", "Manager")],
                        default="annotator",
                        max_length=10,
                    ),
                ),
                ("active", models.BooleanField(default=True)),
                (
                    "pseudonym",
                    models.CharField(
                        default=annotate.models.projects.new_pseudonym, editable=False, max_length=30, unique=True
                    ),
                ),
                ("consented", models.BooleanField(default=False, editable=False)),
                ("withdrew", models.BooleanField(default=False, editable=False)),
                ("practised", models.BooleanField(default=False, editable=False)),
                ("completion_code", models.CharField(blank=True, editable=False, max_length=20)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Consent",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("wording", models.TextField()),
                ("given_at", models.DateTimeField(auto_now_add=True)),
                ("withdrawn_at", models.DateTimeField(null=True)),
                (
                    "recorded_by",
                    models.ForeignKey(
                        help_text="The manager who holds it, if given on paper.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="consents", to="annotate.membership"
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.AddField(
            model_name="assignment",
            name="member",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="assignments", to="annotate.membership"
            ),
        ),
        migrations.CreateModel(
            name="Narration",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.TextField()),
                ("ratings", annotate.models.fields.VerbatimJSONField(default=dict)),
                (
                    "extras",
                    annotate.models.fields.VerbatimJSONField(
                        default=dict, help_text="Its record's other keys, such as the questions that it answers."
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("used", "Draft, used"),
                            ("in_review", "In review"),
                            ("returned", "Returned"),
                            ("approved", "Approved"),
                            ("rejected", "Rejected"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "version",
                    models.PositiveIntegerField(default=1, help_text="Counts the changes, to notice a stale decision."),
                ),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("written", "Written"),
                            ("edited", "Edited from a draft"),
                            ("accepted", "Accepted draft"),
                            ("imported", "Imported"),
                            ("generated", "Generated"),
                        ],
                        max_length=10,
                    ),
                ),
                ("narrator", models.CharField(blank=True, max_length=200)),
                ("draft_text", models.TextField(blank=True)),
                (
                    "edit_share",
                    models.FloatField(help_text="How much of the draft was changed, from 0 to 1.", null=True),
                ),
                (
                    "checked",
                    annotate.models.fields.VerbatimJSONField(
                        default=dict, help_text="What the checker made of the text."
                    ),
                ),
                (
                    "finding_kinds",
                    models.TextField(blank=True, help_text="The kinds of its findings, with spaces between."),
                ),
                ("disputes", annotate.models.fields.VerbatimJSONField(default=list)),
                (
                    "flags",
                    annotate.models.fields.VerbatimJSONField(default=list, help_text="What the quality checks raised."),
                ),
                (
                    "doubt",
                    models.PositiveIntegerField(default=0, help_text="The review queue shows the highest first."),
                ),
                ("seconds", models.PositiveIntegerField(null=True)),
                ("comment", models.TextField(blank=True, help_text="The reviewer's latest.")),
                ("self_approved", models.BooleanField(default=False)),
                ("reviewed_at", models.DateTimeField(null=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "assignment",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="narration",
                        to="annotate.assignment",
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="narrations",
                        to="annotate.membership",
                    ),
                ),
                (
                    "case",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="narrations", to="annotate.case"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="assignment",
            name="draft",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="annotate.narration"
            ),
        ),
        migrations.CreateModel(
            name="Project",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "slug",
                    models.SlugField(help_text="The project's name in addresses, such as loan-study.", unique=True),
                ),
                ("name", models.CharField(max_length=200)),
                (
                    "guide",
                    models.TextField(
                        blank=True,
                        default="Write for a reader who knows the subject but not machine learning.\n\n- Begin with the conclusion, then give the numbers that support it.\n- Answer each guiding question, in any order and in your own words.\n- Say what moved the model. Don't claim causes in the world.\n- The checker underlines what the numbers contradict. Fix the sentence, or dispute the finding if you are right.",
                        help_text="What annotators read first, in Markdown.",
                        max_length=50000,
                    ),
                ),
                (
                    "consent_text",
                    models.TextField(
                        default="I agree that the narrations and ratings that I write in this project may be used to train and test narrators, and may be published in datasets under a pseudonym. The project's reviewers and managers can see my user name, my work and the time that it took.\n\nI can withdraw at any time. My narrations are then left out of every new dataset; datasets that are already frozen don't change.",
                        help_text="Each consent is recorded with its wording.",
                        max_length=50000,
                    ),
                ),
                (
                    "narrations_per_case",
                    models.PositiveSmallIntegerField(
                        default=1,
                        help_text="Two or more lets you measure agreement on ratings.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "lease_minutes",
                    models.PositiveIntegerField(
                        default=60,
                        help_text="After this long without typing, a case is offered to someone else.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(43200),
                        ],
                    ),
                ),
                (
                    "show_placeholders",
                    models.BooleanField(
                        default=False,
                        help_text="Annotators see F1 and C2 in place of the real names of features and classes.",
                    ),
                ),
                (
                    "high_from",
                    models.FloatField(
                        default=0.8,
                        help_text="A metric is high from this value.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                    ),
                ),
                (
                    "moderate_from",
                    models.FloatField(
                        default=0.6,
                        help_text="It is moderate from this, and low below.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                    ),
                ),
                (
                    "question_sets",
                    annotate.models.fields.VerbatimJSONField(
                        blank=True, help_text="Empty for the standard guiding questions.", null=True
                    ),
                ),
                (
                    "drafts_go_to",
                    models.CharField(
                        choices=[("review", "The review queue"), ("annotator", "Annotators, as a starting point")],
                        default="review",
                        max_length=10,
                    ),
                ),
                (
                    "retrain_after",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Train a new narrator after this many new approvals. Leave it empty to train only when asked.",
                        null=True,
                        validators=[django.core.validators.MinValueValidator(1)],
                    ),
                ),
                ("staging", models.BooleanField(default=False, editable=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "practice_case",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotate.case",
                    ),
                ),
            ],
            options={
                "ordering": ["name", "id"],
            },
        ),
        migrations.CreateModel(
            name="Narrator",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(help_text="Its drafts carry this name.", max_length=200)),
                ("archive", models.FileField(upload_to=annotate.models.uploads.stored_name)),
                ("settings", models.JSONField()),
                ("summary", models.JSONField()),
                ("scores", models.JSONField(default=dict, help_text="By split.")),
                ("active", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="trained")),
                (
                    "dataset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="narrators", to="annotate.dataset"
                    ),
                ),
                (
                    "replaced",
                    models.ForeignKey(
                        help_text="To roll back to.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotate.narrator",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="narrators", to="annotate.project"
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.AddField(
            model_name="narration",
            name="project",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="narrations",
                to="annotate.project",
            ),
        ),
        migrations.AddField(
            model_name="membership",
            name="project",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="memberships", to="annotate.project"
            ),
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("demo", "Make the demo cases"),
                            ("read", "Read an upload"),
                            ("build", "Make cases"),
                            ("report", "Write a report"),
                            ("freeze", "Freeze a dataset"),
                            ("train", "Train a narrator"),
                            ("score", "Score a narrator"),
                            ("draft", "Write drafts"),
                        ],
                        max_length=20,
                    ),
                ),
                ("params", models.JSONField(default=dict)),
                ("queue", models.CharField(choices=[("jobs", "Jobs"), ("training", "Training")], max_length=20)),
                ("key", models.CharField(help_text="Two requests with the same key are the same work.", max_length=64)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("queued", "Waiting"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="queued",
                        max_length=20,
                    ),
                ),
                (
                    "attempt",
                    models.PositiveIntegerField(default=0, help_text="Only the latest claim may write to the row."),
                ),
                (
                    "deaths",
                    models.PositiveIntegerField(default=0, help_text="How many workers died while they ran it."),
                ),
                ("worker", models.CharField(blank=True, max_length=200)),
                ("progress", models.FloatField(default=0)),
                ("doing", models.TextField(blank=True)),
                ("log", models.JSONField(default=dict, help_text="What a run has to show so far, such as its losses.")),
                ("result", models.JSONField(default=dict)),
                ("error", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="requested")),
                (
                    "heard_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="When it was last sent, or last had a heartbeat."
                    ),
                ),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "started_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="jobs", to="annotate.project"
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.AddField(
            model_name="dataset",
            name="project",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="datasets", to="annotate.project"
            ),
        ),
        migrations.AddField(
            model_name="case",
            name="project",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="cases", to="annotate.project"
            ),
        ),
        migrations.AddField(
            model_name="assignment",
            name="project",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="assignments",
                to="annotate.project",
            ),
        ),
        migrations.CreateModel(
            name="ReaderStudy",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "title",
                    models.CharField(
                        help_text="Readers see it, so it should not hint at what you expect.", max_length=200
                    ),
                ),
                (
                    "introduction",
                    models.TextField(
                        default="You will see a few explanations of a classifier, one at a time, and rate each on three points. There are no right answers.\n\nBy beginning, you agree that your ratings may be published under a pseudonym. You can withdraw them at any time.",
                        help_text="What readers agree to before they begin, in Markdown.",
                        max_length=50000,
                    ),
                ),
                (
                    "stage",
                    models.CharField(
                        choices=[("preparing", "In preparation"), ("open", "Open"), ("closed", "Closed")],
                        default="preparing",
                        max_length=10,
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reader_studies",
                        to="annotate.project",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Exhibit",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("label", models.CharField(help_text="Its row in the results. Readers never see it.", max_length=200)),
                ("text", models.TextField(blank=True)),
                (
                    "case",
                    annotate.models.fields.VerbatimJSONField(
                        default=dict, help_text="The case whose chart is shown, if any."
                    ),
                ),
                (
                    "report",
                    annotate.models.fields.VerbatimJSONField(
                        default=dict, help_text="The result of the report that is shown, if any."
                    ),
                ),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="exhibits", to="annotate.readerstudy"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Reading",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("order", models.JSONField(help_text="The exhibits' ids, shuffled for this reader.")),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "reader",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="readings", to="annotate.membership"
                    ),
                ),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="readings", to="annotate.readerstudy"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ReaderRating",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "position",
                    models.PositiveSmallIntegerField(help_text="The exhibit's place in the reader's order, from 1."),
                ),
                (
                    "quick",
                    models.CharField(
                        choices=[("negative", "Negative"), ("neutral", "Neutral"), ("positive", "Positive")],
                        max_length=10,
                        verbose_name="Quick to understand",
                    ),
                ),
                (
                    "reliable",
                    models.CharField(
                        choices=[("negative", "Negative"), ("neutral", "Neutral"), ("positive", "Positive")],
                        max_length=10,
                        verbose_name="Seems reliable",
                    ),
                ),
                (
                    "would_use",
                    models.CharField(
                        choices=[("negative", "Negative"), ("neutral", "Neutral"), ("positive", "Positive")],
                        max_length=10,
                        verbose_name="Would use it",
                    ),
                ),
                (
                    "exhibit",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="ratings", to="annotate.exhibit"
                    ),
                ),
                (
                    "reading",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="ratings", to="annotate.reading"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(max_length=500)),
                ("text", models.TextField()),
                ("markdown", models.TextField()),
                ("html", models.TextField()),
                ("result", annotate.models.fields.VerbatimJSONField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="written")),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="reports", to="annotate.project"
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "action",
                    models.CharField(
                        choices=[
                            ("submit", "Submitted"),
                            ("enter", "Entered from paper"),
                            ("original", "Arrived"),
                            ("approve", "Approved"),
                            ("return", "Returned"),
                            ("reject", "Rejected"),
                        ],
                        max_length=10,
                    ),
                ),
                ("text", models.TextField()),
                ("ratings", annotate.models.fields.VerbatimJSONField(default=dict)),
                ("disputes", annotate.models.fields.VerbatimJSONField(default=list)),
                ("comment", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "narration",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="revisions", to="annotate.narration"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Sketch",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.BigIntegerField(db_index=True)),
                (
                    "narration",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sketches",
                        to="annotate.narration",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="tokens", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("file", models.FileField(upload_to=annotate.models.uploads.stored_name)),
                ("name", models.CharField(max_length=255)),
                (
                    "reading",
                    models.JSONField(
                        default=dict, help_text="How to read a table that leaves it open, such as its sheet."
                    ),
                ),
                ("columns", models.JSONField(default=list, help_text="As a worker read them.")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="uploaded")),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="uploads", to="annotate.project"
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Worker",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=200)),
                ("queue", models.CharField(choices=[("jobs", "Jobs"), ("training", "Training")], max_length=20)),
                ("heard_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("name", "queue"), name="one_row_for_a_worker_on_a_queue")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="project",
            constraint=models.CheckConstraint(
                condition=models.Q(("moderate_from__lte", models.F("high_from"))),
                name="moderate_below_high",
                violation_error_message="Moderate must begin at or below the value where high begins.",
            ),
        ),
        migrations.AddConstraint(
            model_name="narrator",
            constraint=models.UniqueConstraint(fields=("project", "name"), name="one_narrator_for_a_name"),
        ),
        migrations.AddConstraint(
            model_name="narrator",
            constraint=models.UniqueConstraint(
                condition=models.Q(("active", True)), fields=("project",), name="one_active_narrator"
            ),
        ),
        migrations.AddIndex(
            model_name="narration",
            index=models.Index(fields=["project", "status", "-doubt", "id"], name="review_queue"),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(fields=("project", "user"), name="one_membership"),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(fields=["status", "heard_at"], name="annotate_jo_status_db0ca4_idx"),
        ),
        migrations.AddConstraint(
            model_name="job",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status__in", ["queued", "running"])),
                fields=("project", "key"),
                name="one_live_job_for_the_same_work",
            ),
        ),
        migrations.AddConstraint(
            model_name="dataset",
            constraint=models.UniqueConstraint(fields=("project", "number"), name="one_dataset_for_a_number"),
        ),
        migrations.AddIndex(
            model_name="case",
            index=models.Index(fields=["project", "taken", "lot"], name="next_case"),
        ),
        migrations.AddConstraint(
            model_name="case",
            constraint=models.UniqueConstraint(fields=("project", "digest"), name="case_stored_once"),
        ),
        migrations.AddIndex(
            model_name="assignment",
            index=models.Index(fields=["project", "status", "expires_at"], name="overdue_leases"),
        ),
        migrations.AddConstraint(
            model_name="assignment",
            constraint=models.UniqueConstraint(fields=("case", "member", "practice"), name="never_the_same_case_twice"),
        ),
        migrations.AddConstraint(
            model_name="assignment",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "leased")), fields=("member",), name="one_live_lease"
            ),
        ),
        migrations.AddConstraint(
            model_name="reading",
            constraint=models.UniqueConstraint(fields=("study", "reader"), name="one_reading"),
        ),
        migrations.AddConstraint(
            model_name="readerrating",
            constraint=models.UniqueConstraint(fields=("reading", "exhibit"), name="one_rating_of_an_exhibit"),
        ),
    ]
