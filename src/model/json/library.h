#pragma once

// RapidJSON, for the sources of this folder alone. Its <rapidjson/document.h> is of no use: that of
// release 1.1.0 does not compile with today's Clang.

// A suite may measure a RapidJSON of its own, for whose functions the linker must not take ours.
#define RAPIDJSON_NAMESPACE twintick_rapidjson

#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>
#include <rapidjson/writer.h>

namespace twintick::model {

namespace rapidjson = twintick_rapidjson;

}  // namespace twintick::model
