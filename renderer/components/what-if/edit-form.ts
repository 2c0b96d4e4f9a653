import { checked } from '@core/model/checked'
import { editSchema, type Edit, type Target } from '@core/model/scenario'
import type { Topology } from '@core/model/topology'

/** The entries of every kind of edit side by side, so that changing the action loses none. */
export interface EditForm {
  action: Edit['action']
  kind: Target['kind']
  id?: string
  from?: number
  until?: number
  factor?: number
  amount?: number
  metric?: number
  source?: string
  end?: string
  like?: string
  cost?: number
  capacity?: number
  directed?: boolean
  /** The name that a scenario file gave a new link. */
  newId?: string
}

export function toForm(edit: Edit): EditForm {
  if (edit.action === 'scale-demands') {
    const { target, ...rest } = edit
    return { ...rest, kind: 'link', end: target }
  }
  if (edit.action !== 'add-link') {
    const { target, ...rest } = edit
    return { ...rest, kind: target.kind, id: target.id || undefined }
  }
  const { target, id, ...rest } = edit
  return { ...rest, kind: 'node', end: target || undefined, newId: id }
}

export function toEdit(form: EditForm): Edit {
  const { action, from, until, factor, amount, metric, source, like, capacity, directed } = form
  const target = { kind: form.kind, id: form.id?.trim() }
  const cost = like ? undefined : form.cost
  const own = {
    fail: { target },
    drain: { target },
    scale: { target, factor },
    add: { target, amount },
    metric: { target, metric },
    'scale-demands': { factor, source: source?.trim(), target: form.end?.trim() },
    'add-link': { source, target: form.end, id: form.newId, like, cost, metric, capacity, directed }
  }
  return checked(editSchema, { action, from, until, ...own[action] })
}

/** The link that runs back beside a one-way link, unless parallel links leave that in doubt. */
export function oppositeOf({ links }: Topology, id?: string): string | undefined {
  const link = links.find((one) => one.id === id)
  if (!link?.directed) return
  const back = links.filter(
    ({ directed, source, target }) => directed && source === link.target && target === link.source
  )
  return back.length === 1 ? back[0].id : undefined
}
