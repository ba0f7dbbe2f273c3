# frozen_string_literal: true

module Sketchup
  # The pixels of a picture, bottom row first. PNG and JPEG files can be read and written.
  class ImageRep
    Coerce = SketchrigHost::Coerce
    private_constant :Coerce

    # @return [Integer]
    attr_reader :width, :height, :bits_per_pixel, :row_padding

    # @param path [String]
    def initialize(path = (blank = true))
      @width = @height = @bits_per_pixel = @row_padding = 0
      load_file(path) unless blank
    end

    # @param path [String]
    # @return [nil]
    def load_file(path)
      width, height, pixels = SketchrigHost::Document.current.call(:read_picture, File.expand_path(Coerce.string(path)))
      set_data(width, height, 32, 0, pixels)
      nil
    end

    # @param path [String]
    # @return [nil]
    def save_file(path)
      SketchrigHost::Document.current.call(:write_picture, File.expand_path(Coerce.string(path)), *to_arguments)
    end

    # @param width [Integer]
    # @param height [Integer]
    # @param bits [Integer] 8 for grey, 24 for blue, green and red, 32 with alpha
    # @param padding [Integer]
    # @param data [String]
    # @return [ImageRep]
    def set_data(width, height, bits, padding, data)
      width, height, bits, padding = [width, height, bits, padding].map { |number| Coerce.integer(number) }
      data = Coerce.string(data).b
      sound = [width, height].all?(&:positive?) && [8, 24, 32].include?(bits) && !padding.negative?
      raise ArgumentError, 'Invalid image data' unless sound && data.size == ((width * bits / 8) + padding) * height

      @width, @height, @bits_per_pixel, @row_padding, @data = width, height, bits, padding, data # rubocop:disable Style/ParallelAssignment
      self
    end

    # @return [String, nil]
    def data
      @data&.dup
    end

    # @return [Integer] bytes
    def size
      @data.to_s.bytesize
    end

    # @return [Array<Color>, nil]
    def colors
      Array.new(width * height) { |index| pixel(*index.divmod(width)) } if @data
    end

    # @param across [Float]
    # @param upward [Float]
    # @param bilinear [Boolean]
    # @return [Color, nil]
    def color_at_uv(across, upward, bilinear = false)
      SketchrigHost.unsupported!('Bilinear sampling in Sketchup::ImageRep#color_at_uv') if bilinear
      column = (Coerce.float(across) * width).floor
      row = (Coerce.float(upward) * height).floor
      pixel(row % height, column % width) if @data
    end

    # @return [String]
    def inspect
      to_s
    end

    private

    # @return [Array] as the link carries a picture
    def to_arguments
      raise ArgumentError, 'The image has no data' unless @data

      [width, height, bits_per_pixel, row_padding, @data]
    end

    # @param row [Integer]
    # @param column [Integer]
    # @return [Color]
    def pixel(row, column)
      depth = bits_per_pixel / 8
      blue, green, red, alpha = @data.byteslice((row * ((width * depth) + row_padding)) + (column * depth), depth).bytes
      Color.new(red || blue, green || blue, blue, alpha || 255)
    end
  end

  # A material's picture.
  class Texture < Entity
    include SketchrigHost::Part

    # @param material [Material]
    # @param source [String, ImageRep]
    # @param size [Array<Numeric>]
    # @return [void]
    def self.assign(material, source, *size)
      return if source.is_a?(String) && !File.file?(source)

      document = material.__send__(:document)
      if source.is_a?(ImageRep)
        document.change(:texture_from_pixels, Args.id(material), *source.__send__(:to_arguments))
      else
        document.change(:texture_from_file, Args.id(material), File.expand_path(Coerce.string(source)))
      end
      material.texture.size = size.size == 2 ? size : size[0] unless size.empty?
    end
    private_class_method :assign

    { filename: :path, image_width: :pixel_width, image_height: :pixel_height, average_color: :average_color }
      .each { |reader, name| define_method(reader) { document && field(:texture, name) } }

    %i[width height].each { |name| define_method(name) { document && field(:texture, name).to_f } }

    # @return [Boolean]
    def valid?
      super && !@_owner.texture.nil?
    end

    # @param size [Numeric, Array(Numeric, Numeric)] a width alone keeps the proportions
    def size=(size)
      size = [size, Coerce.float(size) * image_height / image_width] unless size.is_a?(Array)
      sides = %i[width height].zip(size).to_h { |name, side| [name, Coerce.float(side).to_l] }
      document.step('Texture') { sides.each { |name, side| set_field([:texture, name], side) } }
    end

    # @param colorized [Boolean]
    # @return [ImageRep]
    def image_rep(colorized = false)
      if colorized && @_owner.materialType == Material::MATERIAL_COLORIZED_TEXTURED
        SketchrigHost.unsupported!('Colorizing in Sketchup::Texture#image_rep')
      end
      width, height, pixels = document.call(:texture_pixels, Args.id(@_owner))
      ImageRep.new.set_data(width, height, 32, 0, pixels)
    end
  end

  # A picture placed in the model: an instance of one textured face, an inch to a pixel.
  class Image < Drawingelement
    include SketchrigHost::Placed

    # @param entities [Entities]
    # @param path [String]
    # @param origin [Geom::Point3d]
    # @param sizes [Array(Float, Float)]
    # @return [Image]
    def self.insert(entities, path, origin, sizes)
      picture = ImageRep.new(path)
      image = entities.__send__(:create, :add_image, File.basename(path), picture.width, picture.height)
      image.__send__(:material_inside).texture = [path, picture.width, picture.height]
      image.origin = origin
      image.width = sizes[0]
      image.height = sizes[1].zero? ? sizes[0] * picture.height / picture.width : sizes[1]
      image
    end
    private_class_method :insert

    { path: :filename, pixelwidth: :image_width, pixelheight: :image_height }.each do |name, source|
      define_method(name) { material_inside.texture.public_send(source) }
    end

    { width: [X_AXIS, :pixelwidth], height: [Y_AXIS, :pixelheight] }.each do |name, (axis, pixels)|
      define_method(name) { (axis.transform(transformation).length * public_send(pixels)).to_l }
      define_method("#{name}=") do |size|
        factors = axis.to_a.map { |part| part.zero? ? 1 : Coerce.float(size) / public_send(name) }
        self.transformation *= Geom::Transformation.scaling(*factors)
      end
    end

    # @param size [Array(Length, Length)]
    def size=(size)
      document.step('Resize') { self.width, self.height = size }
    end

    # @return [Geom::Point3d]
    def origin
      transformation.origin
    end

    # @param point [Geom::Point3d]
    def origin=(point)
      transform!(Geom::Transformation.translation(origin.vector_to(point)))
    end

    # @return [Geom::Vector3d]
    def normal
      transformation.zaxis
    end

    # @return [Float]
    def zrotation
      across, along = normal.axes
      Math.atan2(transformation.xaxis.dot(along), transformation.xaxis.dot(across))
    end

    # @return [ImageRep]
    def image_rep
      (material_inside&.texture or raise ArgumentError, 'The image has no material').image_rep
    end

    private

    # @return [Material]
    def material_inside
      linked(INSTANCE_DEFINITION).entities.grep(Face).first.material
    end
  end
end
