# frozen_string_literal: true

# The model's classes. Each object is a handle on an entity of the Rust model.

%w[
  args entity_objects document observers attribute_values field_values fields indexed shifting
  entity drawingelement instance classifications definition entities entities_drawing
  entities_annotations operations lookup model_events model_files model additions entities_extras geolocation thumbnails
].each { |name| require_relative "model/#{name}" }
{ PlainFace: 'plain_face', Ranges: 'ranges' }
  .each { |name, file| SketchrigHost.autoload(name, "#{__dir__}/model/#{file}") }

LAYER_VISIBLE_BY_DEFAULT = 0
LAYER_HIDDEN_BY_DEFAULT = 0x01
LAYER_USES_DEFAULT_VISIBILITY_ON_NEW_PAGES = 0
LAYER_IS_VISIBLE_ON_NEW_PAGES = 0x10
LAYER_IS_HIDDEN_ON_NEW_PAGES = 0x20

PAGE_USE_CAMERA = 1
PAGE_USE_RENDERING_OPTIONS = 2
PAGE_USE_SHADOWINFO = 4
PAGE_USE_SKETCHCS = 8
PAGE_USE_HIDDEN = 16
PAGE_USE_LAYER_VISIBILITY = 32
PAGE_USE_SECTION_PLANES = 64
PAGE_USE_HIDDEN_GEOMETRY = 128
PAGE_USE_HIDDEN_OBJECTS = 256
PAGE_USE_ENVIRONMENT = 512
PAGE_USE_ALL = 4095
PAGE_NO_CAMERA = 4094

[
  %w[SnapTo_Arbitrary SnapTo_Horizontal SnapTo_Vertical SnapTo_Sloped],
  %w[ALeaderNone ALeaderView ALeaderModel],
  %w[DimensionArrowNone DimensionArrowSlash DimensionArrowDot DimensionArrowClosed DimensionArrowOpen],
  %w[TextAlignLeft TextAlignCenter TextAlignRight],
  %w[FILE_WRITE_OK FILE_WRITE_FAILED_INVALID_TYPE FILE_WRITE_FAILED_UNKNOWN],
  %w[GL_POINTS GL_LINES GL_LINE_LOOP GL_LINE_STRIP GL_TRIANGLES GL_TRIANGLE_STRIP GL_TRIANGLE_FAN GL_QUADS
     GL_QUAD_STRIP GL_POLYGON]
].each do |names|
  names.each_with_index { |name, value| Object.const_set(name, value) unless Object.const_defined?(name) }
end

# The functions of this module that concern the model.
module Sketchup
  {
    'attributes' => %i[AttributeDictionary AttributeDictionaries], 'edge' => %i[Vertex Edge], 'face' => %i[Face],
    'builder' => %i[EntitiesBuilder], 'layers' => %i[Layer LayerFolder Layers], 'materials' => %i[Material Materials],
    'selection' => %i[Selection],
    'curve' => %i[Curve ArcCurve], 'loop' => %i[Loop EdgeUse], 'instance_path' => %i[InstancePath],
    'guides' => %i[ConstructionPoint ConstructionLine SectionPlane], 'camera' => %i[Camera], 'view' => %i[View],
    'annotations' => %i[Text Dimension DimensionLinear DimensionRadial], 'pages' => %i[Page Pages],
    'options' => %i[OptionsManager OptionsProvider RenderingOptions], 'shadow_info' => %i[ShadowInfo],
    'axes' => %i[Axes],
    'styles' => %i[Style Styles LineStyle LineStyles], 'tools' => %i[Tools],
    'images' => %i[Image Texture], 'image_rep' => %i[ImageRep],
    'texture_mapping' => %i[UVHelper TextureWriter]
  }.each { |file, names| names.each { |name| autoload name, File.join(__dir__, 'model', file) } }

  { 'environments' => %i[Environment Environments], 'snap' => %i[Snap], 'crs' => %i[CRSLocation CRSMapUnit] }
    .each { |file, names| names.each { |name| autoload name, File.join(__dir__, 'model', file) } }
  EnvironmentsObserver = Class.new

  %i[DefinitionsObserver DimensionObserver EntitiesObserver EntityObserver LayersObserver MaterialsObserver
     ModelObserver OptionsProviderObserver RenderingOptionsObserver SelectionObserver ShadowInfoObserver
     ToolsObserver ViewObserver].each { |name| const_set(name, Class.new) }
  { DefinitionObserver: EntityObserver, InstanceObserver: EntityObserver, PagesObserver: EntitiesObserver }
    .each { |name, parent| const_set(name, Class.new(parent)) }

  DEPRECATED_OPEN = 'warning: Deprecated overload, use with_status: true overload instead'
  private_constant :DEPRECATED_OPEN

  # What an extension's own file reader is derived from.
  class Importer
    { ImportSuccess: 0, ImportFail: 1, ImportCanceled: 2, ImportFileNotFound: 4 }
      .each { |name, value| const_set(name, value) }
  end

  # Reads a SketchUp file without opening it as the active model.
  module Skp
    # @param path [String]
    # @return [String]
    def self.read_guid(path)
      SketchrigHost::Document.current.call(:file_guid, File.expand_path(SketchrigHost::Coerce.string(path)))
    end
  end

  class << self
    # @return [Model, nil]
    def active_model
      SketchrigHost::Document.current.model unless SketchrigHost.model_hidden
    end

    # @return [nil] even on success, as in SketchUp
    def undo
      SketchrigHost::Document.current.travel(:undo)
    end

    # @return [nil]
    def redo
      SketchrigHost::Document.current.travel(:redo)
    end

    # @return [Module]
    def file_new
      SketchrigHost::Document.replace(*SketchrigHost::Templates.new_model_command)
      SketchrigHost.notify_app(:onNewModel, SketchrigHost::Document.current.model)
      self
    end

    # @param path [String]
    # @param with_status [Boolean]
    # @return [Boolean, Integer]
    def open_file(path, with_status: nil, **)
      path = File.expand_path(SketchrigHost::Coerce.string(path))
      warn DEPRECATED_OPEN if with_status.nil? && SketchrigHost.since?(21)
      return false unless File.file?(path)

      more_recent = SketchrigHost::Document.current.call(:open_model, path, with_status ? true : false)
      return warn("[open_file] #{more_recent}") || false if more_recent.is_a?(String)

      SketchrigHost::Document.replace
      SketchrigHost.notify_app(:onOpenModel, SketchrigHost::Document.current.model)
      return true unless with_status

      more_recent ? Model::LOAD_STATUS_SUCCESS_MORE_RECENT : Model::LOAD_STATUS_SUCCESS
    end

    # Copies out the picture that a SketchUp file holds of itself.
    # @param source [String]
    # @param target [String]
    # @return [Boolean]
    def save_thumbnail(source, target)
      paths = [source, target].map { |path| File.expand_path(SketchrigHost::Coerce.string(path)) }
      SketchrigHost::Document.current.call(:file_thumbnail, *paths)
    end

    # @param importer [Importer] what `Model#import` calls for files with its suffix
    # @return [Boolean]
    def register_importer(importer)
      SketchrigHost::ModelFiles.importers[importer.file_extension.to_s.downcase] = importer
      true
    end

    # @return [TextureWriter]
    def create_texture_writer
      TextureWriter.allocate
    end
  end
end
