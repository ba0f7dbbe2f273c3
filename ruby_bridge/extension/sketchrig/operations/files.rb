# frozen_string_literal: true

module Sketchrig
  # Exporting and saving.
  class Files < Handler
    # The reference gives no defaults, so nothing that changes the geometry is left to them.
    EXPORTER_OPTIONS = {
      'obj' => { units: 'mm', swap_yz: false, triangulated_faces: true, doublesided_faces: false, edges: false,
                 texture_maps: true },
      'dae' => { triangulated_faces: true, doublesided_faces: false, edges: false, texture_maps: true },
      'stl' => { units: 'mm', swap_yz: false, format: 'binary' },
      'glb' => {}
    }.freeze
    COMMON_OPTIONS = { selectionset_only: false, show_summary: false }.freeze
    GLB_SINCE = 24

    # @return [Hash]
    def export_model(payload)
      format = payload[:format].sub('jpg', 'jpeg')
      %i[width height].each { |key| Check.within(key.to_s, payload[key], 1, Limits::IMAGE_SIDE_MAX) }
      if format == 'glb' && Sketchup.version.to_i < GLB_SINCE
        raise Failure.invalid('format', 'SketchUp exports glb from 2024 on; choose dae or obj')
      end

      path = payload[:output_path] ? with_suffix(payload[:output_path], format) : ExportFolder.new_path(format)
      written(path, format) { export(path, format, payload) }
    end

    # @return [Hash]
    def save_model(payload)
      path = Check.name('output_path', payload[:output_path])
      # The host also saves in the simulator's own format.
      format = Backend::NAME == 'host' && !File.extname(path).casecmp?('.skp') ? 'json' : 'skp'
      written(format == 'skp' ? with_suffix(path, format) : path, format) { model.save(path) }
    end

    private

    def export(path, format, payload)
      return model.export(path, EXPORTER_OPTIONS[format].merge(COMMON_OPTIONS)) if EXPORTER_OPTIONS.key?(format)
      return save_copy(path) if format == 'skp'

      model.active_view.write_image(filename: path, antialias: true, transparent: format == 'png',
                                    **payload.slice(:width, :height))
    end

    # Saving an untitled model would tie the user's document to this file.
    def save_copy(path)
      raise Failure.invalid('format', 'the model has never been saved; save it first') if model.path.empty?

      model.save_copy(path)
    end

    def written(path, format)
      raise Failure.failed("SketchUp could not write #{path}") unless yield && File.file?(path)

      { file: { path: path, format: format } }
    end

    # SketchUp picks the format by the suffix.
    def with_suffix(path, format)
      return path if File.extname(Check.name('output_path', path)).downcase.sub('jpg', 'jpeg') == ".#{format}"

      raise Failure.invalid('output_path', "must end in .#{format}")
    end
  end
end
