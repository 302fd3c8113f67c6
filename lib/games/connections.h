/* Source's outputs, which other games keep as keys. Unlike other keys, they repeat on purpose. */
#ifndef GAMES_CONNECTIONS_H
#define GAMES_CONNECTIONS_H

#include "base/text.h"

/* Whether the value is an output's: "target,input,parameter,delay,times". */
bool is_connection(slice value);

#endif
