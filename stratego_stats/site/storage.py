from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticStorage(CompressedManifestStaticFilesStorage):
    # A script imports another by its hashed name, so a browser never mixes old and new scripts.
    support_js_module_import_aggregation = True
