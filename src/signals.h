/* Removing temporary files when a signal ends the process. */
#ifndef SRC_SIGNALS_H
#define SRC_SIGNALS_H

void watch_signals(void);

/* Keeps the list of temporary files. Pass it as mapconv_options.on_temporary. */
void note_temporary(void *context, const char *path);

#endif
