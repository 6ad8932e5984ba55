# Dutch writes months without a capital.
SHORT_DATE_FORMAT = "j b Y"
SHORT_DATETIME_FORMAT = "j b Y, H:i"
SHORT_YEAR_MONTH_FORMAT = "b Y"
SHORT_MONTH_FORMAT = "b"
DATE_INPUT_FORMATS = ["%Y-%m-%d"]  # a filter's address must mean the same in every language
