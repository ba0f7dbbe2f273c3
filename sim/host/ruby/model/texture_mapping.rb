# frozen_string_literal: true

module Sketchup
  # Gives the texture coordinates of points on a face.
  class UVHelper
    private_class_method :new

    # @param face [Face]
    def initialize(face)
      @face = face
    end

    # @param point [Geom::Point3d]
    # @return [Geom::Point3d]
    def get_front_UVQ(point)
      @face.__send__(:uvs_at, [SketchrigHost::Coerce.point(point)], true)[0]
    end

    # @param point [Geom::Point3d]
    # @return [Geom::Point3d]
    def get_back_UVQ(point)
      @face.__send__(:uvs_at, [SketchrigHost::Coerce.point(point)], false)[0]
    end
  end

  # Exists to be passed to Face#get_UVHelper. Writing textures is not simulated.
  class TextureWriter
    private_class_method :new
  end
end
