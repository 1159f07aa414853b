/* The C6 has RAM to spare. This pays for its board's rounded glass and its sensor's handshake.
   Any of these may be inlined, so the link does not check them. */
*(.[lt]*13tiltoy_liquid9container7rounded*)
*(.[lt]*6Runner7advance*)
*(.[lt]*7Tracker6update* .[lt]*8Gestures6update*)
