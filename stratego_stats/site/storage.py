from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticStorage(CompressedManifestStaticFilesStorage):
    # A script imports another by its hashed name, so a browser never mixes old and new scripts.
    support_js_module_import_aggregation = True
    # Each pass settles one more link in a chain of imports, and Django's five are too few.
    max_post_process_passes = 30
