template <unsigned long Size, unsigned long Limit> void check_fits() { static_assert(Size <= Limit, "too big"); }
