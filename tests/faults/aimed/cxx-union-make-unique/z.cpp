#include <memory>
#include "pad.h"
std::shared_ptr<void> make() { return std::make_shared<Slot<payload>>(); }
