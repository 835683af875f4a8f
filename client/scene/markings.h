// The patterns on snakes' skins.
#pragma once

// From -1, a dark marking, to 1, a light one. `along` runs from 0 to 1 over two cells, and `across`
// from 0 at the spine to 0.5 at the floor.
float marking_at(int pattern, float along, float across);
