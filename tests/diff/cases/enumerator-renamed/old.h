enum codec { CODEC_RAW, CODEC_ZIP };
int codec_use(enum codec codec);
