namespace n { struct wrapper { struct payload p; char padding[64 - sizeof(struct payload)]; };
}
