# The month as a word reads the same on both sides of the Atlantic.
DATE_FORMAT = "j F Y"
SHORT_DATE_FORMAT = "j M Y"
SHORT_DATETIME_FORMAT = "j M Y, H:i"
SHORT_YEAR_MONTH_FORMAT = "M Y"
SHORT_MONTH_FORMAT = "M"
NUMBER_GROUPING = 3
DATE_INPUT_FORMATS = ["%Y-%m-%d"]
