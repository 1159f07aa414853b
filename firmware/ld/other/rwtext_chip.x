/* The C3 has no RAM to spare for more code, and no gain can be measured on the S3. */
