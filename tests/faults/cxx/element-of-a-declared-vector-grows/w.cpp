#include <vector>
struct Item { int weight MORE; };
int second(const std::vector<Item> &items) { return items[1].weight; }
