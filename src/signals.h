/* An interrupt leaves no temporary file. */
#ifndef SRC_SIGNALS_H
#define SRC_SIGNALS_H

void watch_signals(void);

/* For mapconv_options.on_temporary. */
void note_temporary(void *context, const char *path);

#endif
