import { useTimeout } from '@vueuse/core'
import { computed, onBeforeUnmount, ref, shallowRef, watch, type Ref } from 'vue'
import type { Topology } from '@core/model/topology'
import type { Palette } from '../charts/palette'
import { loadLand } from './land'
import { placementOf, type Placement } from './placement'
import { Scene, type Layers } from './scene'
import type { Looks, Positions } from './types'

export interface SceneInputs {
  layers(): Layers | null
  topology(): Topology
  added(): string[]
  positions(): Positions
  looks: Ref<Looks>
  palette: Ref<Palette>
}

export interface LiveScene {
  scene: Ref<Scene | null>
  /** Null while the scene does not yet show the present topology. */
  placement: Ref<Placement | null>
  /** False while there is drawing left to do. */
  settled: Ref<boolean>
}

/** Keeps a scene in step with reactive inputs. The scene itself stays out of Vue's reach. */
export function useScene(inputs: SceneInputs): LiveScene {
  const { topology, looks, palette } = inputs
  const scene = shallowRef<Scene | null>(null)
  const shown = shallowRef<{ topology: Topology; placement: Placement } | null>(null)
  const placement = computed(() =>
    shown.value?.topology === topology() ? shown.value.placement : null
  )
  const drawn = ref(false)

  // Cytoscape is slow to start, so that gets a task of its own.
  const due = useTimeout(0)
  watch(
    () => due.value && inputs.layers(),
    (layers) => {
      if (layers) scene.value ??= new Scene(layers, palette.value, () => (drawn.value = true))
    },
    { flush: 'post' }
  )

  // Getters only: a shallow ref among the sources would fire this whenever any of them is touched.
  watch(
    [() => scene.value, topology, () => JSON.stringify([inputs.added(), inputs.positions()])],
    async ([target, network], _, onCleanup) => {
      let overtaken = false
      onCleanup(() => (overtaken = true))
      const placed = await placementOf(network, inputs.added())
      const land = placed.guessed ? await loadLand() : null
      if (overtaken || !target) return
      const moved = new Map(Object.entries(inputs.positions()))
      const points = network.nodes.map(({ id }, node) => ({
        ...(moved.get(id) ?? placed.points[node])
      }))
      drawn.value = false
      target.show(network, points, land, looks.value)
      if (placed !== shown.value?.placement) target.begin()
      shown.value = { topology: network, placement: placed }
    }
  )

  watch(looks, (next) => {
    if (!placement.value) return
    drawn.value = false
    scene.value?.setLooks(next)
  })
  watch(palette, (next) => scene.value?.setPalette(next))
  onBeforeUnmount(() => scene.value?.destroy())

  return { scene, placement, settled: computed(() => drawn.value && placement.value !== null) }
}
