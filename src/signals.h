/* Signals: an interrupt leaves no temporary file, and a closed pipe is an error like any other. */
#ifndef SRC_SIGNALS_H
#define SRC_SIGNALS_H

void watch_signals(void);

/* For mapconv_options.on_temporary. */
void note_temporary(void *context, const char *path);

#endif
