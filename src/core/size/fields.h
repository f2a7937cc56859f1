#pragma once

#include "core/size/shipment.h"
#include "model/json/codec.h"
#include "model/size_request.h"

// How JavaScript writes shipments and requests. `npm run generate` declares them for it.

namespace twintick::model {

/// JavaScript's numbers are exact up to here.
inline constexpr Rule byte_count = required.within(0, 9e15);

template <>
inline constexpr auto names<Grouping> = grouping_names;

template <>
inline constexpr auto names<size::Piece::Kind> = std::array{"function", "data", "input"};

template <>
inline constexpr auto names<size::GraphEdge::Kind> =
    std::array{"entry", "export", "initialiser", "call", "address", "constant", "table"};

template <>
inline constexpr auto names<size::ShippedFile::Role> = std::array{"wasm", "elf", "script", "data"};

template <>
inline constexpr auto names<size::ShippedFile::Naming> = std::array{"named", "nameless", "unlike"};

template <>
inline constexpr auto fields<SizeRequest> = [](auto& self, auto visit) {
  visit("by", self.by);
  visit("why", self.why);
  visit("margin", self.margin);
  visit("brotli_quality", self.brotli_quality);
  visit("names", self.names);
};

template <>
inline constexpr auto fields<size::AddressRange> = [](auto& self, auto visit) {
  visit("start", self.start, byte_count);
  visit("bytes", self.bytes, byte_count);
};

template <>
inline constexpr auto fields<size::FileSection> = [](auto& self, auto visit) {
  visit("name", self.name, required);
  visit("bytes", self.bytes, byte_count);
  visit("stored", self.stored);
  visit("alignment", self.alignment, always.within(0, 9e15));
};

template <>
inline constexpr auto fields<size::Piece> = [](auto& self, auto visit) {
  visit("name", self.name, required);
  visit("kind", self.kind, required);
  visit("section", self.section, required);
  visit("start", self.start, byte_count);
  visit("bytes", self.bytes, byte_count);
  visit("source", self.source);
};

template <>
inline constexpr auto fields<size::PieceSource> = [](auto& self, auto visit) {
  visit("file", self.file, required);
  visit("archive", self.archive);
};

template <>
inline constexpr auto fields<size::GraphNode> = [](auto& self, auto visit) {
  visit("name", self.name, required);
  visit("bytes", self.bytes, byte_count);
};

template <>
inline constexpr auto fields<size::GraphEdge> = [](auto& self, auto visit) {
  visit("from", self.from);
  visit("to", self.to, required);
  visit("kind", self.kind, required);
};

template <>
inline constexpr auto fields<size::ShippedFile> = [](auto& self, auto visit) {
  visit("name", self.name, required);
  visit("role", self.role, required);
  visit("bytes", self.bytes, byte_count);
  visit("gzip_bytes", self.gzip_bytes, byte_count);
  visit("brotli_bytes", self.brotli_bytes, byte_count);
  visit("stripped_bytes", self.stripped_bytes, always.within(0, 9e15));
  visit("naming", self.naming);
  visit("sections", self.sections);
  visit("pieces", self.pieces);
  visit("sources", self.sources);
  visit("mentions", self.mentions);
  visit("nodes", self.nodes);
  visit("edges", self.edges);
};

template <>
inline constexpr auto fields<size::Shipment> = [](auto& self, auto visit) {
  visit("target", self.target, required);
  visit("build", self.build, required);
  visit("files", self.files, required);
  visit("from_sources", self.from_sources);
  visit("is_old", self.is_old);
};

}  // namespace twintick::model
