union cell { struct wire w; char padding[16]; };
