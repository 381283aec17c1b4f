from django.apps import AppConfig


class AnnotateConfig(AppConfig):
    name = "annotate"
    verbose_name = "Saywhy"

    def ready(self) -> None:
        from annotate.signals import approved
        from annotate.workflow.narrators import retrain_if_due

        approved.connect(retrain_if_due)
