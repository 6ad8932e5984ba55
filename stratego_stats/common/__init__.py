"""What several apps need and none owns: tokens, QR codes, mail and colours."""
