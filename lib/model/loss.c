/* Counts a reader's losses by kind, and keeps the worst case of each. */
#include "model/loss.h"

#include "model/map.h"

void lose_in_reading(mapconv_map *map, const loss_kind *kind, mapconv_place place, double amount)
{
    reading_loss *loss = map->store->reading_losses;
    while (loss->kind && loss->kind != kind &&
           loss + 1 < map->store->reading_losses + MOST_READING_LOSSES)
        loss++;
    if (!loss->count++ || amount > loss->worst)
        *loss = (reading_loss){kind, loss->count, amount, place};
}
