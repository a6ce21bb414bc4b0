struct msg {
    char text[24];
#if defined(WITH_STAMP) && defined(__DATE__)
    char built[sizeof __DATE__];
#endif
};
union slot { struct msg m; char padding[32]; };

