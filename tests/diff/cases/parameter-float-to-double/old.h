int volume_set(float level);
