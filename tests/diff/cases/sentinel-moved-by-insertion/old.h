enum codec { CODEC_RAW, CODEC_ZIP, CODEC_MAX };
int codec_use(enum codec codec);
