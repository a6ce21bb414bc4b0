enum codec { CODEC_RAW, CODEC_DEFLATE };
int codec_use(enum codec codec);
