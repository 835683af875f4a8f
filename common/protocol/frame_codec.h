// This turns frames into bytes, and back. Each starts with its length, so that frames laid end to
// end make a stream.
#pragma once

#include "base/bytes.h"
#include "rules/frame.h"

void frame_encode(const Frame *frame, Bytes *stream);

typedef enum { FRAME_DECODED, FRAME_INCOMPLETE, FRAME_MALFORMED } FrameResult;

// This replaces `frame` with the next in the stream. The reader moves only on FRAME_DECODED.
FrameResult frame_decode(Reader *stream, Frame *frame);
