from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticStorage(CompressedManifestStaticFilesStorage):
    # One module then imports another by its hashed name, so the two can never be of different ages.
    support_js_module_import_aggregation = True
