# frozen_string_literal: true

require 'cgi'
require 'digest/sha2'
require 'fileutils'
require 'ipaddr'
require 'json'
require 'set'
require 'socket'
require 'strscan'
require 'tmpdir'

# Loads the bridge. Each file may use those before it as it loads.
module Sketchrig
  %w[
    limits failure log environment secret settings
    geometry/vec geometry/box geometry/affine geometry/mesh geometry/shapes
    geometry/face_rules geometry/overlaps geometry/outline geometry/solid_rules geometry/shells geometry/enclosure
    model/units model/gestures model/document model/watch model/transaction model/placement model/contents
    model/index model/scene model/measures model/digests model/inventories
    model/resources model/builder model/cameras
    rpc/wire rpc/parser rpc/writer rpc/schema rpc/backend rpc/session rpc/replies rpc/jobs rpc/router rpc/call
    operations/check operations/payloads operations/workbench operations/handler operations/batch
    operations/create operations/component operations/transform operations/edit operations/solids
    operations/paint operations/soundness operations/textures
    operations/query operations/viewing operations/export_folder operations/files operations/operation
    operations/stage operations/schedule operations/plan operations/results operations/trace operations/reading_trace
    tools/arguments tools/primitive tools/listing_tools tools/editing_tools tools/viewing_tools
    tools/evaluation tools/tool_call
    net/inbox net/outbox net/connection net/server
    bridge ui/settings_dialog ui/menu
  ].each { |name| Sketchup.require("sketchrig/#{name}") }

  Menu.install
  Bridge.start if Bridge.settings['autostart']
end
